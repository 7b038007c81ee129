from chronicle.rulebooks.setting import Table


class People(Table):
    pass
