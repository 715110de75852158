from typing import Any

from django.contrib.admin.views.main import ChangeList
from django.http import HttpRequest


class Listing(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        page: Any = self.model_admin
        page.furnish(list(self.result_list))  # The queryset keeps these very rows.
