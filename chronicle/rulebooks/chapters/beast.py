from chronicle.rulebooks.setting import Table


class Beast(Table):
    pass
