from chronicle.rulebooks.setting import Table


class Diablerie(Table):
    pass
