"""A bot that asks a language model. You supply `complete`, which takes a prompt and returns the model's text.

To try a small model on this computer, install torch and transformers, and run:
python -m experiments.guests.language_model [--model google/flan-t5-small] [--tournaments 25]
"""

import argparse
import re
from collections import Counter
from collections.abc import Awaitable, Callable
from time import process_time
from typing import Any

import holdem_lab as hl

Complete = Callable[[str], str | Awaitable[str]]
_MOST_TOKENS = 12


def prompt_for(view: hl.View) -> str:
    """A large model needs only `view.describe()`. A small one names no choice unless it is shown a list."""
    options = ["fold", "call"] if view.to_call else ["check"]
    if view.can_raise:
        options += [f"raise to {view.min_raise_to}", "all-in"]
    return f"{view.describe()}\nWhat is your best move?\nOPTIONS:\n" + "\n".join(f"- {each}" for each in options)


def language_model_bot(complete: Complete, name: str = "model", **terms: Any) -> Any:
    """`complete` may be async. `terms` are those of `hl.guest`, such as `concurrency` and `timeout`."""

    def ask(view: hl.View, rng: object) -> str | Awaitable[str]:
        return complete(prompt_for(view))

    return hl.guest(ask, name=name, remembers=False, **terms)


def local_model(name: str) -> Callable[[str], str]:
    """A text-to-text model, from the Hugging Face hub or a folder. It takes the likeliest words, so it repeats."""
    from transformers import AutoModelForSeq2SeqLM, AutoTokenizer

    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)

    def complete(prompt: str) -> str:
        tokens = model.generate(**tokenizer(prompt, return_tensors="pt"), max_new_tokens=_MOST_TOKENS, do_sample=False)
        return str(tokenizer.decode(tokens[0], skip_special_tokens=True))

    return complete


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", default="google/flan-t5-small")
    parser.add_argument("--tournaments", type=int, default=25)
    options = parser.parse_args()
    model, answers = local_model(options.model), Counter[str]()

    def complete(prompt: str) -> str:
        answer = model(prompt)
        answers[re.sub("[0-9]+", "N", answer)] += 1
        return answer

    bots = [language_model_bot(complete), "ada", "bruno", "cleo", "dara", "emil"]
    start = process_time()
    run = hl.simulate(bots, tournaments=options.tournaments, jobs=1)
    seconds = (process_time() - start) / answers.total()
    print(run.win_rates().to_string(), f"Faults: {run.faults['count'].sum()}", answers.most_common(10), sep="\n\n")
    print(f"\n{answers.total():,} decisions, at {seconds:.2f} s of processor time each")


if __name__ == "__main__":
    main()
