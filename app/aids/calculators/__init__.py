"""Calculators for the Command Decision clarifications: a question in, a worked answer out."""

from app.aids.calculators.base import Answer, DiceQuestion, Question
from app.aids.calculators.catalogue import CALCULATORS, Calculator

__all__ = ["CALCULATORS", "Answer", "Calculator", "DiceQuestion", "Question"]
