from functools import cached_property
from typing import Any

from django.contrib.admin.views.main import ChangeList
from django.core.paginator import Paginator
from django.http import HttpRequest


class Listing(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        page: Any = self.model_admin
        page.furnish(list(self.result_list))  # The queryset keeps these very rows.


class Newest(Paginator[Any]):
    """For a list that grows without end. Counting its rows would read them all."""

    most = 1000

    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return int(rows.values("pk")[: self.most].count())
