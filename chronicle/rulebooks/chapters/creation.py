from chronicle.rulebooks.setting import Table


class Creation(Table):
    pass
