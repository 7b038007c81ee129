from chronicle.rulebooks.setting import Table


class Periods(Table):
    pass
