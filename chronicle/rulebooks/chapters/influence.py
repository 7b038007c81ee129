from chronicle.rulebooks.setting import Table


class Influence(Table):
    pass
