from chronicle.rulebooks.setting import Table


class Blood(Table):
    pass
