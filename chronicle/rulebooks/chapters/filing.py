from chronicle.rulebooks.setting import Table


class Filing(Table):
    pass
