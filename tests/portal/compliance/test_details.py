import pytest
from django.utils import timezone, translation

from portal.compliance.details import in_words


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [
        ("granted", ["doctor", "it"], "授予角色: 医生, 信息科"),
        ("state", "partial", "状态: 部分生成"),
        ("active", False, "允许登录: 否"),
        ("joined", ["doctor"], "加入诊疗组: doctor"),  # A user name, though spelled like a role.
        ("job", "embedding", "模型用途: 语义检索（向量模型）"),
        ("expires", "2027-01-02T13:07:09.897503+00:00", "有效期至: 2027-01-02 21:07"),
        ("novel", 3, "novel: 3"),
    ],
)
def test_details_are_in_the_readers_language(name, value, words):
    with translation.override("zh-hans"), timezone.override("Asia/Shanghai"):
        assert "{}: {}".format(*in_words(name, value)) == words
