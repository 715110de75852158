"""A vendor's database, which the tests write to and the product reads."""

from dataclasses import dataclass

import sqlalchemy as sa

from portal.interop.views.models import View

ISSUER = "urn:oid:2.16.156.10011.1.12"


@dataclass
class Vendor:
    engine: sa.Engine
    address: str  # As information staff would type it.

    def run(self, *statements):
        with self.engine.begin() as connection:
            for statement in statements:
                connection.exec_driver_sql(self.spelt(statement))

    def spelt(self, statement):
        """Written for PostgreSQL. MariaDB's tables are in GBK."""
        if self.engine.name == "postgresql":
            return statement
        statement = statement.replace(" timestamp", " datetime")
        return statement + " CHARACTER SET gbk" * statement.startswith("CREATE TABLE")


def a_view(hospital, title="LIS"):
    where = {"address": "mysql://reader@127.0.0.1:1/his", "key": "his", "relation": "v_lis"}
    return View.objects.create(
        organisation=hospital, slug="lis", number=1, title=title, issuer=ISSUER, **where
    )
