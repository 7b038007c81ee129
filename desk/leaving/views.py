from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from chronicle.accounts.access import account_of
from chronicle.refusal import Refusal
from chronicle.web.acts import posted
from desk.leaving import services
from desk.leaving.forms import FarewellForm


@login_required
def delete_account(request: HttpRequest) -> HttpResponse:
    user, form = account_of(request), FarewellForm(posted(request), request)
    if form.is_valid():
        try:
            services.delete_account(user)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            response = redirect("account_login")
            # The offline copy, and whatever she had typed and not sent.
            response["Clear-Site-Data"] = '"storage"'
            return response
    company = services.company_of(user)
    hers = [
        (each, company[each.chronicle_id]) for each in services.memberships(user) if each.active
    ]
    context = {
        "form": form,
        "demo": services.DEMO if user.is_demo else "",
        "obstacles": [(me, why) for me, others in hers if (why := services.obstacle(me, others))],
        "places": [(me, not others) for me, others in hers],
    }
    return render(request, "account/delete.html", context)
