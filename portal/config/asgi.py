import gc
import os
from threading import Thread

from django.core.asgi import get_asgi_application
from django.urls import reverse

from portal.config.celery import app
from portal.config.database.base import DatabaseWrapper
from portal.config.logs import write_json
from portal.config.warming import warm_up

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.config.settings")
application = get_asgi_application()
write_json()
DatabaseWrapper.hurry()

reverse("home")  # Imports every view.
app.finalize()
warm_up()
gc.set_threshold(10_000)  # A collection stops every request, so many short ones are better.

from governance.gateway import in_process  # noqa: E402  These need Django to be set up.
from knowledge.library.index import warming  # noqa: E402
from portal.interop.hooks import warming as hooks  # noqa: E402
from portal.launcher import chores, roll_call  # noqa: E402

hooks.warm_up()
in_process.warm_up()
Thread(target=warming.warm_up, daemon=True).start()
roll_call.attend("web")
chores.start()
