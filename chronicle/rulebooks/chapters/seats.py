from chronicle.rulebooks.setting import Table


class Seats(Table):
    pass
