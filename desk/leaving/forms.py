from chronicle.accounts.forms import OwnPasswordForm


class FarewellForm(OwnPasswordForm):
    WRONG = "That is not your password. Nothing was deleted."
