import pytest

from knowledge.formats.decoding import decode
from portal.chart.files import File

# In GBK, all but the last are valid UTF-8 too.
NAMES = "郑伟 谢英 陆平 卢伟 魏伟 鲁梅 毛梅 谢小平 陆^平 Dr郑伟 女 王建国"


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_one_name_is_enough_to_tell_the_encoding(encoding):
    rows = [f"id,name\n1,{name}\n" for name in NAMES.split()]
    assert [decode(each.encode(encoding)) for each in rows] == rows


def test_signs_and_other_scripts_are_not_taken_for_gbk():
    words = (
        "5 µg|5 μg|37 °C|37°|José Müller|½ tablet|3 × 4|5 ± 2|1.7 m²|10³|β-hCG|κ/λ|γδ T|Tylenol®"
    )
    words += "|£5|© 2026|§ 3|Иван|Тема|Nguyễn|José é|±½|Škoda|Françoise|«dose»|TNF-α, 5 µg, Ø 3"
    rows = [f"note\n{each}\n" for each in words.split("|")]
    assert [decode(each.encode()) for each in rows] == rows


@pytest.mark.parametrize("name", ["郑伟", "王建国"])
@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_the_only_chinese_may_come_after_megabytes(tmp_path, name, encoding):
    content = ("1,Smith\n" * 300_000 + f"2,{name}\n").encode(encoding)
    (path := tmp_path / "a.csv").write_bytes(content)
    assert decode(content)[-9:].split()[-1] == File(path, "a.csv").text()[-9:].split()[-1]
    assert decode(content).endswith(f"2,{name}\n")
