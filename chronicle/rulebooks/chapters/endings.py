from chronicle.rulebooks.setting import Table


class Endings(Table):
    pass
