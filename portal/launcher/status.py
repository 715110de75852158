"""Each part of the installation: working, or why not."""

from dataclasses import asdict, dataclass
from itertools import chain

import httpx
from django.utils.translation import gettext as _

from governance.accounts.models import Organisation
from governance.approval.models import State
from governance.audit.chain import state as trail
from governance.gateway import keys
from governance.gateway.failures import ModelFailure
from governance.gateway.jobs import ON_TEXT, SPOKEN, Job
from governance.gateway.models import Deployment, LocalModel
from governance.gateway.presenters import trouble_of
from governance.gateway.queries import address_of, in_order_of_use, local_model
from governance.gateway.transport import http_client
from knowledge.library.index.upkeep import state_of
from portal.interop import health as link_health
from portal.interop.queries import links_of
from portal.launcher import roll_call
from portal.launcher.health import faults
from portal.launcher.marks import Keys
from portal.launcher.members import why_not_here
from portal.launcher.roll_call import Roll


@dataclass(frozen=True)
class Part:
    name: str
    fault: str  # Empty where it works.
    is_needed: bool = False  # Without a model, code still writes drafts.
    detail: str = ""


def parts() -> list[Part]:
    found = faults()
    names = {"database": _("Database"), "redis": "Redis", "files": _("File store")}
    names["worker"] = _("Workers")
    needed = [Part(names[part], fault, is_needed=True) for part, fault in found.items()]
    if found["database"]:
        return [*needed, Part(_("Models"), _("Unknown without the database."))]
    downloads = [part for job in ON_TEXT for part in _download(job)]
    theirs = [
        [*_models_of(each), _index_of(each), *_links_of(each)]
        for each in Organisation.objects.all()
    ]
    ours = Part(_("This machine's keys"), Keys.here().fault(), is_needed=True)
    running = [] if found["redis"] else _processes(roll_call.call())
    return [*needed, *downloads, *chain.from_iterable(theirs), _trail(), ours, *running]


def _processes(roll: Roll) -> list[Part]:
    roles = {"web": _("Web server %s"), "worker": _("Worker %s")}
    found = [Part(roles[m.role] % m.name, " ".join(m.faults())) for m in roll.members]
    if roll.silent:
        found.append(Part(_("Other processes"), _("%d did not answer.") % roll.silent))
    else:
        elsewhere = _("It has just stopped, or it uses another Redis.")
        found += [Part(roles["worker"] % stray, elsewhere) for stray in roll.strays()]
    if not any(member.role == "web" for member in roll.members):
        found.append(Part(_("Web servers"), _("No web server answers.")))
    return found


def _trail() -> Part:
    return Part(_("Audit trail"), trail.state().fault)


def _links_of(organisation: Organisation) -> list[Part]:
    states = ((link, link_health.of(link)) for link in links_of(organisation.id))
    return [Part(f"{organisation} / {link.title}", s.fault, detail=s.detail) for link, s in states]


def _download(job: Job) -> list[Part]:
    names = {
        Job.CHAT: _("Local model"),
        Job.EMBEDDING: _("Local embedding model"),
        Job.RERANKING: _("Local reranking model"),
    }
    match local_model(job):
        case LocalModel(phase=LocalModel.Phase.FAILED, why=why):
            return [Part(names[job], why)]
        case LocalModel(phase=LocalModel.Phase.DOWNLOADING, model=model, fraction=fraction):
            done = {"model": model, "percent": f"{fraction or 0:.0%}"}
            return [Part(names[job], _("%(model)s is %(percent)s downloaded.") % done)]
    return []


def _models_of(organisation: Organisation) -> list[Part]:
    waiting = Deployment.objects.filter(organisation=organisation, state=State.IN_REVIEW)
    in_use = [each for job in Job for each in in_order_of_use(organisation.id, job)]
    found: list[tuple[object, str]] = [
        (each.title, trouble_of(each) or _fault(each)) for each in in_use
    ]
    found += [(each.title, _("It awaits a reviewer's approval.")) for each in waiting]
    if not any(each.job == Job.CHAT for each in (*in_use, *waiting)):
        found.append((Job.CHAT.label, _("No model is approved.")))
    return [Part(f"{organisation} / {title}", fault) for title, fault in found]


def _index_of(organisation: Organisation) -> Part:
    state = state_of(organisation.id)
    if state.model:
        detail = _(
            "documents: %(documents)d; passages: %(passages)d; embedded by %(model)s: %(embedded)d"
        )
    else:
        detail = _("documents: %(documents)d; passages: %(passages)d; searched by words only")
    name = _("Library index")
    return Part(f"{organisation} / {name}", state.fault, detail=detail % asdict(state))


def _fault(deployment: Deployment) -> str:
    """Asks for the server's list of models, which sends no patient data and costs nothing."""
    if deployment.is_embedded and deployment.job != Job.CHAT:
        return why_not_here(deployment)
    try:
        key = keys.required(deployment.key_name) if deployment.key_name else "none"
        with http_client(is_outside=deployment.is_outside, seconds=10) as client:
            url = f"{address_of(deployment)}/models"
            reply = client.get(url, headers={"Authorization": f"Bearer {key}"})
    except ModelFailure as failure:
        return str(failure)
    except httpx.HTTPError:
        return str(ModelFailure("unreachable"))
    is_well = reply.is_success or (reply.is_client_error and not deployment.preset.lists_models)
    is_well |= reply.status_code == 404 and deployment.job in SPOKEN  # Many list no models.
    return "" if is_well else _("Its server answers HTTP %s.") % reply.status_code
