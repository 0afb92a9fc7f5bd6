"""Marking equations: deltak against Math-Verify and the usual SymPy ratio test."""

import logging
import time

import math_verify
import sympy as sp
from answers import cases

import deltak
from deltak_core.algebra.printing.spelling import plain, tex
from deltak_core.algebra.reading.characters import simplified
from deltak_core.algebra.reading.parser import parse_tokens
from deltak_core.algebra.reading.tokens import tokenize
from deltak_core.algebra.reading.vocabulary import Vocabulary


def _respelled(text, variables, spell):
    """The others get the final line alone, in the notation that each reads best."""
    line, vocabulary = text.split("\n")[-1], Vocabulary.of(variables)
    tokens = tokenize(simplified(line), vocabulary, (0, len(line)), decimal_comma=True)
    return spell(parse_tokens(tokens, vocabulary))


def ours(case):
    given = {"model": case["model"]} if "model" in case else {"expected": case["expected"]}
    options = {"kind": case["kind"], "variables": case["variables"], **given}
    return lambda: deltak.check(answer=case["answer"], **options).verdict == "correct"


def with_math_verify(case):
    # To Math-Verify, \log is to base 10.
    key, answer = (
        f"${_respelled(case[field], case['variables'], tex)}$".replace(r"\log", r"\ln")
        for field in ("expected", "answer")
    )
    return lambda: math_verify.verify(math_verify.parse(key), math_verify.parse(answer))


def with_ratio_test(case):
    texts = [_respelled(case[field], case["variables"], plain) for field in ("expected", "answer")]

    def side(text):
        for relation, sign in ((" = ", 1), (" > ", 1), (" < ", -1)):
            if text.count(relation) == 1:
                left, right = map(sp.sympify, text.split(relation))
                return sign * (left - right)
        raise ValueError(text)

    def check():
        try:
            ratio = sp.simplify(side(texts[1]) / side(texts[0]))
        except ValueError:
            return False
        return bool(ratio.is_number and (ratio > 0 if case["kind"] == "region" else ratio != 0))

    return check


def run():
    logging.disable()  # Math-Verify warns at each of its time-outs
    checkers = {
        "deltak": ours,
        "Math-Verify": with_math_verify,
        "SymPy ratio test": with_ratio_test,
    }
    for checker in checkers.values():  # imports and parser tables, on a model not used below
        checker(cases(seed=1)[0])()
    all_cases = cases()
    seconds = dict.fromkeys(checkers, 0.0)
    accepted = {name: {True: 0, False: 0} for name in checkers}
    for case in all_cases:  # in turns, so that a change in the machine's load falls on all three
        for name, checker in checkers.items():
            check = checker(case)
            start = time.process_time()
            accepted[name][case["right"]] += bool(check())
            seconds[name] += time.process_time() - start
    right = sum(case["right"] for case in all_cases)
    for name, spent in seconds.items():
        yield (
            f"{name}: {1000 * spent / len(all_cases):.2f} ms an answer, "
            f"{spent / seconds['deltak']:.0f}× deltak. Accepted {accepted[name][True]} of {right} "
            f"right answers, and {accepted[name][False]} of {len(all_cases) - right} wrong ones."
        )
