from chronicle.rulebooks.setting import Table


class Advancement(Table):
    pass
