from chronicle.rulebooks.setting import Table


class Status(Table):
    pass
