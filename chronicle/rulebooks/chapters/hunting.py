from chronicle.rulebooks.setting import Table


class Hunting(Table):
    pass
