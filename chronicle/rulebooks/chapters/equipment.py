from chronicle.rulebooks.setting import Table


class Equipment(Table):
    pass
