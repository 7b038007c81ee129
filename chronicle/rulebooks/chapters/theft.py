from chronicle.rulebooks.setting import Table


class Theft(Table):
    pass
