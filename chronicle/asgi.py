import os
from pathlib import Path

import django_htmx
from django.conf import settings
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

from chronicle.push.channel import PushChannel
from chronicle.web.packing import DateStatic, PackStatic, tag_by_content

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "chronicle.settings")

# Wrapped around Django, not inside it, so that a static file costs no thread or session.
files = ServeStaticASGI(PushChannel(get_asgi_application()), add_headers_function=tag_by_content)
for folder in (*settings.STATICFILES_DIRS, Path(django_htmx.__file__).parent / "static"):
    files.add_files(str(folder), prefix=settings.STATIC_URL)
application = PackStatic(DateStatic(files))
