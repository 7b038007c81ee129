from chronicle.rulebooks.setting import Table, setting


class Periods(Table):
    usual_days: int = setting(
        "Days that a period usually runs",
        "The deadline that is suggested when one is opened.",
        ours=True,
        ge=1,
        le=365,
    )
    reminder_hours: int = setting(
        "Hours of warning before the deadline",
        "Players are reminded this long before it. At 0 they are not.",
        ours=True,
        ge=0,
        le=168,
    )
