from portal.evaluation.claims.baselines import Overlap
from portal.evaluation.drafting.measures import extract, facts_in, rouge1, spearman


def test_a_fact_is_a_concept_in_any_words_and_whether_it_is_denied():
    assert facts_in("Takes aspirin. No fever.") == facts_in("无发热，服用阿司匹林。")
    assert not facts_in("No fever.") & facts_in("Fever.")


def test_rouge1_counts_a_word_no_more_often_than_both_have_it():
    assert rouge1("cough cough cough", "Cough, fever.") == 0.4
    assert rouge1("", "") == 0


def test_an_extract_is_the_central_sentences_in_order():
    dialogue = "Hello. My knee hurts. Okay. The knee hurts at night."
    assert extract(dialogue, Overlap(), 6) == "My knee hurts.\nThe knee hurts at night."


def test_spearman_gives_ties_their_mean_rank():
    assert spearman([1, 2, 2, 40], [1, 2, 3, 4]) == 0.9487
    assert spearman([1, 1], [1, 2]) is None
