import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chronicle.outbox import discord, rules
from chronicle.outbox.discord_text import length, parts
from tests.chronicle.outbox.servers import ADDRESS, HOOK_ID, TOKEN


def test_the_wait_doubles_to_half_an_hour_and_stays_there():
    waits = [rules.back_off(n).total_seconds() for n in (1, 2, 3, 6, 7, 10**6)]
    assert waits == [30, 60, 120, 960, 1800, 1800]


def test_the_digest_keeps_local_time_across_a_change_of_the_clocks():
    london, notice = ZoneInfo("Europe/London"), datetime(2025, 3, 29, 8, 30, tzinfo=UTC)
    eight = datetime(2025, 3, 30, 7, tzinfo=UTC)
    assert not rules.digest_is_due(notice, eight - timedelta(seconds=1), london)
    assert rules.digest_is_due(notice, eight, london)


def test_a_subject_is_broad_and_an_unknown_link_has_none():
    urls = [
        "/c/salon/diableries/3/",
        "/c/x/characters/9/",
        "/c/x/salon/boons/1/",
        "",
        "/c/x/plots/2/",
    ]
    assert rules.tally(urls) == [("Boons", 1), ("Characters", 2), ("Other matters", 2)]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**a** _b_ ||c|| `d` ~~e~~", r"\*\*a\*\* \_b\_ \|\|c\|\| \`d\` \~\~e\~\~"),
        ("# a\n> b\n- c\n1. d\n-# e", "\\# a\n\\> b\n\\- c\n1\\. d\n\\-\\# e"),
        ("[bank](https://example.org/a_b)", r"\[bank\]\(<https://example.org/a_b>\)"),
        ("See https://example.org/x.", "See <https://example.org/x>."),
        (r"\*a\*", r"\\\*a\\\*"),
        ("@everyone @here", "\\@\u200beveryone \\@\u200bhere"),
        ("<@12> <@&34> <#5>", "\\<\\@\u200b12\\> \\<\\@\u200b&34\\> \\<\\#5\\>"),
    ],
)
def test_markup_stays_text(typed, sent):
    assert parts(typed) == [sent]


def test_a_part_ends_at_a_line_or_a_word_where_it_can():
    assert parts("a" * 2000) == ["a" * 2000]
    assert parts("a" * 2001) == ["a" * 2000, "a"]
    assert parts(f"{'a' * 1500}\nb b {'c' * 600}") == ["a" * 1500, f"b b {'c' * 600}"]
    assert parts(f"{'a' * 1500} {'c' * 600}") == ["a" * 1500, "c" * 600]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(
    st.lists(
        st.tuples(st.text("a*\\ \n🦇1.", min_size=1, max_size=4), st.integers(1, 900)), max_size=4
    )
)
def test_any_text_is_cut_within_the_limit_and_nothing_is_lost(runs):
    text = "".join(run * times for run, times in runs)
    found = parts(text)
    assert all(0 < length(part) <= 2000 for part in found)
    shown = "".join(re.sub(r"\\(.)", r"\1", part) for part in found)
    assert "".join(shown.split()) == "".join(text.split())


@pytest.mark.parametrize(
    "start", ["discord.com/api", "ptb.discord.com/api/v10", "discordapp.com/api"]
)
def test_discords_own_addresses_are_accepted(start):
    assert discord.parse(ADDRESS.replace("discord.com/api", start)) == (HOOK_ID, TOKEN)


def test_no_other_address_is():
    hosts = [
        "discord.com.example.org",
        "discord.com@example.org",
        "a@discord.com",
        "discord.com:8443",
    ]
    hosts += ["example.org/discord.com", "x.discord.com", "discordxcom", "dіscord.com", "127.0.0.1"]
    wrong = [ADDRESS.replace("discord.com", host) for host in hosts]
    wrong += [
        ADDRESS + tail for tail in ("?thread_id=1", "#x", "/slack", "/../..", "\n", "%2f", "é")
    ]
    wrong += [ADDRESS.replace("https", "http"), ADDRESS.replace("1", "١"), ADDRESS[:-40], ""]
    assert [each for each in wrong if discord.parse(each)] == []
