from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from governance import locks


def is_free_for_another(name):
    def ask():
        try:
            return locks.take_if_free(name)
        finally:
            connection.close()

    with ThreadPoolExecutor() as other:
        return other.submit(ask).result()


def test_a_name_is_held_against_others_until_the_transaction_ends(db):
    with transaction.atomic():
        locks.wait_for("charts 一")
        assert not is_free_for_another("charts 一")
        assert is_free_for_another("charts 二")
        transaction.set_rollback(True)
    assert is_free_for_another("charts 一")
