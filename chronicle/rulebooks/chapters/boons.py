from chronicle.rulebooks.setting import Table


class Boons(Table):
    pass
