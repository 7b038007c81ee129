from chronicle.rulebooks.setting import Table


class Ground(Table):
    pass
