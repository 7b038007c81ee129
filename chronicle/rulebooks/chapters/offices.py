from chronicle.rulebooks.setting import Table


class Offices(Table):
    pass
