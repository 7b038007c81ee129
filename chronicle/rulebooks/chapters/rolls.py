from chronicle.rulebooks.setting import Table


class Rolls(Table):
    pass
