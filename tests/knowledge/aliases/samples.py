from governance.approval.actions import propose
from governance.approval.models import State
from knowledge.aliases.files import File
from knowledge.aliases.importing import import_files
from knowledge.aliases.models import Alias

DICTIONARY = "药品名称,成分\n某某宁片,华法林\n某某灵,氯吡格类\n"


def stock_names(hospital, title="字典"):
    import_files([File(f"{title}.csv", DICTIONARY.encode)], by=hospital, state=State.IN_REVIEW)
    propose(Alias(slug="a", name=title, ingredients=["warfarin"]), by=hospital)
