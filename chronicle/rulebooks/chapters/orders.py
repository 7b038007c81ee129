from chronicle.rulebooks.setting import Table


class Orders(Table):
    pass
