"""Reads files of any format into written hands, and keeps the refusals."""

import os
import re
from collections.abc import Callable, Iterator, Sized
from pathlib import Path

from holdem_lab.game.table import MAX_CHIPS
from holdem_lab.histories.amounts import Amount, amount_text, places_for
from holdem_lab.histories.files import ALL_SUFFIXES, MAX_SITE_BYTES, PHH_SUFFIXES, Finder, HistoryFile
from holdem_lab.histories.ordering import Ledger, Pool, SitePlace
from holdem_lab.histories.phh import reading as phh
from holdem_lab.histories.phh.copies import mark_of
from holdem_lab.histories.phh.files import MAX_PHH_BYTES, SUFFIXES, hands_in
from holdem_lab.histories.playing import Entry
from holdem_lab.histories.sites import reading as sites
from holdem_lab.histories.sites.foreign import WHAT_IS_READ, foreign_hands, names_a_site
from holdem_lab.histories.sites.heading import time_of, tournament_of
from holdem_lab.histories.sites.splitting import SiteText, has_site_hands, site_texts
from holdem_lab.support.errors import InputError, shown
from holdem_lab.support.files import advise_utf8, as_text, offer_encoding
from holdem_lab.support.notices import notify
from holdem_lab.support.text import counted

_PHH_FIELD = re.compile(r"""^[ \t]*["']?(?:variant|starting_stacks)["']?[ \t]*=""", re.MULTILINE | re.IGNORECASE)
_SIGN_OF_HANDS = re.compile(rb"(?:Hand|Game) +#|starting_stacks")
_OPENING = 1_000_000  # characters, by which a file's format is told
_UNSEEN: object = object()


class _NoHistoryError(InputError):
    """Such a file is passed over if it was only found in a folder."""


class Reader:
    def __init__(self, skip_invalid: bool, encoding: str | None, reads_sites: bool) -> None:
        self.skip_invalid, self.encoding, self._reads_sites = skip_invalid, encoding, reads_sites
        self.ledger = Ledger()
        self.refused: dict[int, str] = {}  # by serial
        self.must_stop = False
        self.finder = Finder(ALL_SUFFIXES if reads_sites else PHH_SUFFIXES)
        self.has_found = False  # any file that was not passed over
        self._pool = Pool()
        self._guesses: list[str] = []

    def refuse(self, serial: int, message: str, is_final: bool = True) -> None:
        self.refused[serial] = message
        self.must_stop |= is_final and not self.skip_invalid

    def tell_guesses(self) -> None:
        if differing := self._pool.differing:
            more = f", and so for {counted(len(differing) - 1, 'more hand')}" if len(differing) > 1 else ""
            notify(f"{differing[0]}: differs from an earlier copy, and only one of them counts{more}")
        if self._guesses and self.encoding:
            advise_utf8(self._guesses[0] + _and_so(self._guesses))
        elif self._guesses:
            offer_encoding(self._guesses[0] + _and_so(self._guesses), "encoding= (--encoding)")

    def entries(self, path: Path, is_named: bool) -> Iterator[Entry]:
        """Of a file or an archive."""
        if self.must_stop:
            return
        try:
            for file in self.finder.contents(path):
                yield from self._file_entries(file, is_named and file.path == path)
                if self.must_stop:
                    return
        except InputError as error:
            self._refuse_file(error, may_skip=os.path.lexists(path))

    def _refuse_file(self, error: InputError, may_skip: bool) -> None:
        if not (self.skip_invalid and may_skip):
            raise error
        self.refuse(self.ledger.unplaced(), str(error))
        self.has_found = True

    def _file_entries(self, file: HistoryFile, is_named: bool) -> Iterator[Entry]:
        guesses = len(self._guesses)
        try:
            if self._reads_sites:
                yield from self._entries_by_content(*file)
            else:
                self.ledger.begin_tournament()
                text = as_text(file.read(MAX_PHH_BYTES), file.path, self.encoding, self._guesses.append)
                yield from self._phh_entries(file.path, text)
            self.has_found = True
        except InputError as error:
            if isinstance(error, _NoHistoryError) and not is_named:
                self.finder.pass_over(file.path, "holds no hand history")
                del self._guesses[guesses:]
            else:
                self._refuse_file(error, may_skip=not is_named or os.path.lexists(file.path))

    def _entries_by_content(self, file: Path, read: Callable[[int], bytes]) -> Iterator[Entry]:
        is_named_phh, data = file.suffix.lower() in SUFFIXES, None
        try:
            data = read(MAX_PHH_BYTES if is_named_phh else MAX_SITE_BYTES)
            text = as_text(data, file, self.encoding, self._guesses.append)
        except InputError as error:
            if is_named_phh:
                self.ledger.begin_tournament()
            raise (error if is_named_phh or data is None or _may_hold_hands(data) else _NoHistoryError(error)) from None
        first, size = text[:_OPENING], len(data)
        del data
        is_phh = bool(_PHH_FIELD.search(first))
        if not is_phh and has_site_hands(first):
            yield from self._site_entries(file, text)
        elif not is_phh and names_a_site(first):
            raise InputError(f"{file}: {next(cause for _, cause in foreign_hands(first) if 'no known' not in cause)}")
        elif is_phh or is_named_phh:
            self.ledger.begin_tournament()
            if size > MAX_PHH_BYTES:
                raise InputError(f"{file}: is larger than the limit of {MAX_PHH_BYTES:,} bytes")
            yield from self._phh_entries(file, text)
        else:
            raise _NoHistoryError(f"{file}: holds no hand history that is known; {WHAT_IS_READ}")

    def _site_entries(self, file: Path, whole: str) -> Iterator[Entry]:
        time = 0
        for text in site_texts(whole):
            if self.must_stop:
                return
            if not isinstance(text, SiteText):
                self.refuse(self.ledger.unplaced(), f"{file}: the hand at line {text.line} {text.cause}")
                continue
            label, tournament = f"{file}: hand {text.hand_id}", tournament_of(text.heading)
            time = time_of(text.heading) or time  # a heading that is cut off stays beside the one before it
            place = SitePlace(time, len(text.hand_id), text.hand_id)
            serial = self.ledger.at_site((text.site, tournament), place)
            try:
                hand = sites.written_hand(text, tournament)
                if sum(hand.stacks) > MAX_CHIPS:
                    raise InputError(f"the stacks exceed the limit of {MAX_CHIPS:,} chips")
            except InputError as error:
                self.refuse(serial, f"{label}: {error}", is_final=not isinstance(error, sites.CutOffError))
            else:
                if self._pool.tells_more((text.site, tournament, text.hand_id), hand, label):
                    self.ledger.prefer(serial)
                yield Entry(label, serial, 0, hand)

    def _phh_entries(self, file: Path, text: str) -> Iterator[Entry]:
        """One file has one unit."""
        entries = list(self._unscaled_entries(file, text))
        places = max((entry.places for entry, _ in entries), default=0)
        for entry, largest in entries:
            if largest * 10**places <= MAX_CHIPS:
                yield entry._replace(places=places)
            else:
                limit = f"the limit of {MAX_CHIPS:,} chips of {amount_text(1, places)}"
                self.refuse(entry.serial, f"{entry.label}: the stacks or a bet exceed {limit}")

    def _unscaled_entries(self, file: Path, text: str) -> Iterator[tuple[Entry, Amount]]:
        """Each with the largest amount that it needs."""
        marked = _UNSEEN
        for name, fields in hands_in(file, text):
            label = f"{file}: hand {name if name.isdigit() else shown(name)}"
            if not isinstance(fields, InputError):
                if marked not in (_UNSEEN, fields.get("_tournament")):  # our exports mark their tournaments
                    self.ledger.begin_tournament()
                marked = fields.get("_tournament")
            try:
                if isinstance(fields, InputError):
                    raise fields
                hand = phh.written_hand(name, fields)
            except InputError as error:
                self.refuse(self.ledger.next_as_written(None), f"{label}: {error}")
            else:
                serial, amounts = self.ledger.next_as_written(mark_of(fields, hand)), hand.amounts()
                yield Entry(label, serial, places_for(amounts), hand), max(sum(hand.known_stacks()), *amounts)


def _may_hold_hands(data: bytes) -> bool:
    """Of a file that is not sound text. A crash can leave zero bytes among real hands, as UTF-16 does."""
    return bool(_SIGN_OF_HANDS.search(data[:_OPENING].replace(b"\0", b"")))


def _and_so(files: Sized) -> str:
    return f", and so for {counted(len(files) - 1, 'more file')}" if len(files) > 1 else ""
