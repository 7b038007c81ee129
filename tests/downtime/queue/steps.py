from downtime.filed import services as filed
from downtime.queue import services
from downtime.queue.docket import Docket, Sieve
from tests.support.game import fresh


def file(character, period, words="She asks about the Lodger.", *about, kind="investigate", **more):
    plan = filed.Plan(kind, words, concerns=about, **more)
    return filed.file(character.player, character, period, plan)


def answer(staff, filing, words="He has gone.", note="", *, ready=True):
    basis = services.Basis.of(fresh(filing))
    return services.answer(staff, filing, words, note, ready=ready, basis=basis)


def docket(reader, period, **sieve):
    return Docket(reader, fresh(period), Sieve(**sieve))


def shown(reader, period, **sieve):
    found = docket(reader, period, **sieve)
    return [row.name for row in found.rows(found.shown)]


def standing(reader, filing):
    return docket(reader, filing.period).row(filing.pk).standing
