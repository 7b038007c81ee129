ROUTES = []
SECRETS = {}


def furnish(house):
    pass


def crowd(house):
    pass
