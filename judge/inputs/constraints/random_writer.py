"""The writer that chooses at random, anywhere up to a size."""

from enum import Enum, auto
from math import floor, pow
from random import Random

from judge.inputs.choices import clamp, simplest
from judge.inputs.constraints.arrays import Array, Pattern, Shape
from judge.inputs.constraints.drawing_writer import DrawingWriter, DrawSettings, reach, reachable
from judge.inputs.constraints.grids import Grid
from judge.inputs.constraints.hinted import HintPool
from judge.inputs.constraints.notation import INTEGERS, Notation
from judge.inputs.constraints.rows import Between
from judge.inputs.constraints.strings import Strings
from judge.inputs.constraints.textures import TEXTURES, edited, log_uniform, resembling
from judge.inputs.constraints.word_patterns import Words
from judge.inputs.sizes import FULL_SIZE

_PATTERNS = tuple(Pattern)
_TINY = 4  # up to this size or length, uniform values have every structure by chance
# By independent scales, one large variable would hardly ever meet five tiny ones.
_LOPSIDED_INPUTS, _TINY_WHEN_LOPSIDED = 0.15, 0.7
_HINTED_INPUTS, _HINTED_VARIABLES = 0.4, 0.65
_REPEATS = (0, 0, 0.5, 0.8)  # the share of an input's strings that come from its vocabulary
_MOST_VARIED = 300  # strings of one list that are replaced by hints or near-duplicates
_MOST_DRAWN_BY_PARTS = 2_000  # words of one array; the rest repeat them


class _Bias(Enum):
    """The value that a variable keeps to throughout one input.

    Independent draws almost never give queries that are all of one kind, or counts that all reach
    the bound which the earlier values leave.
    """

    NONE = auto()
    LEAST = auto()
    MOST = auto()
    PREVIOUS = auto()


_BIASES = (*[_Bias.NONE] * 7, _Bias.MOST)
_BIASES_IN_LOOPS = (*[_Bias.NONE] * 7, *[_Bias.MOST] * 2, *[_Bias.LEAST] * 2, _Bias.PREVIOUS)
_BIAS_STRENGTHS = (1, 1, 0.8)  # the share of a variable's values that follow its bias


class RandomWriter(DrawingWriter):
    """Chooses values at random, each variable at a scale of its own up to the size."""

    _previous: tuple[list[int], Notation] | None = None  # the last array
    _spelled: list[int] | None = None  # a hinted string, whose length has just been chosen

    def __init__(self, setting: DrawSettings, rng: Random, size: int, attempt: int) -> None:
        DrawingWriter.__init__(self, setting, rng, size, attempt)
        self._sizes: dict[str, int] = {}
        self._biases: dict[str, tuple[_Bias, float]] = {}
        self._values: dict[str, int] = {}  # the latest of each variable
        hints = setting.hints
        self._hints = hints if hints and rng.random() < _HINTED_INPUTS else None
        self._is_lopsided = _TINY < size < FULL_SIZE and rng.random() < _LOPSIDED_INPUTS
        self._vocabularies: dict[Notation, tuple[list[list[int]], float]] = {}

    def _own_size(self, name: str) -> int:
        """Returns a variable's own size, drawn on first use and at most the input's size.

        The range of values grows geometrically with the size, so their scale is log-uniform.
        """
        size = self._sizes.get(name)
        if size is None:
            roll = self._rng.random()
            size = min(1 + floor(roll * 2 * self._size), self._size)
            if self._is_lopsided and self._rng.random() < _TINY_WHEN_LOPSIDED:
                size = self._rng.randint(1, 3)
            self._sizes[name] = size
        return size

    def _scalar(self, name: str, low: int, high: int) -> int:
        """Draws a value at the variable's own size, unless its bias gives one."""
        rng, survey = self._rng, self._survey
        if self._size <= _TINY:
            return self._near(low, high, self._size)
        if name not in self._biases:
            is_in_loop = name in survey.elements or name in survey.repeated_by
            biases = _BIASES_IN_LOOPS if is_in_loop else _BIASES
            self._biases[name] = rng.choice(biases), rng.choice(_BIAS_STRENGTHS)
        bias, strength = self._biases[name]
        if bias is _Bias.NONE or rng.random() > strength:
            value = self._near(low, high, self._own_size(name))
        elif bias is _Bias.PREVIOUS and name in self._values:
            value = clamp(self._values[name], low, high)
        elif bias is _Bias.PREVIOUS:
            value = self._near(low, high, self._size)
        else:
            least, most = reachable(low, high, self._size)
            value = least if bias is _Bias.LEAST else most
        self._values[name] = value
        return value

    def _hint_pool(self) -> HintPool | None:
        """Returns the hints if the next variable is to use them."""
        return self._hints if self._hints and self._rng.random() < _HINTED_VARIABLES else None

    def _repeated_word(self, letters: Notation, least: int, most: int) -> list[int] | None:
        """Sometimes draws one of the few hinted words that this input uses again and again.

        With a free choice among all hints, two or three given words would hardly ever meet.
        """
        rng = self._rng
        if not self._hints:
            return None
        if letters not in self._vocabularies:
            self._vocabularies[letters] = self._hints.few_words(rng, letters), rng.choice(_REPEATS)
        words, share = self._vocabularies[letters]
        word = rng.choice(words) if words and rng.random() < share else None
        return word.copy() if word and least <= len(word) <= most else None

    def _share(self, left: int, rounds: int, factors: int, low: int) -> int:
        rng = self._rng
        if self._attempt < 2 and rng.random() * rounds < 0.5:  # one long test among short ones
            left, rounds = max(left - (rounds - 1) * low**factors, 0), 1
        if factors > 1:  # from a wide grid to a tall one
            return floor(pow(left // rounds, min(2 * rng.random() / factors, 1)))
        return left // rounds

    def _count(self, name: str, low: int, high: int) -> int:
        rng, size = self._rng, self._size
        if name in self._survey.repeated_by.values():
            # Few long tests are as likely as many short ones.
            self._sizes[name] = rng.randint(1, size)
            return self._scalar(name, low, high)
        if self._hints and (hints := self._hint_pool()):
            hinted = hints.length(rng, low, min(high, low + reach(size, high - low)))
            if hinted is not None:
                return hinted
        if size >= FULL_SIZE:
            return rng.randint(high - (high - low) // 10, high)
        return self._scalar(name, low, high)

    def _value(self, name: str, low: int, high: int) -> int:
        size = self._size
        if (self._hints or self._previous) and (known := self._known(low, high, size)) is not None:
            return known
        return self._scalar(name, low, high)

    def _known(self, low: int, high: int, size: int) -> int | None:
        """Sometimes draws a hint, or a value near an element or a sum of the last array.

        Returns None otherwise.
        """
        rng = self._rng
        if self._hints and (hints := self._hint_pool()):
            centre, distance = simplest(low, high), reach(size, high - low)
            return hints.integer(rng, max(low, centre - distance), min(high, centre + distance))
        if self._previous and self._previous[1] is INTEGERS and rng.random() < 0.1:
            codes = self._previous[0]
            start = rng.randrange(len(codes))
            value = sum(codes[start : start + rng.choice((1, 1, 2, 3, 50))])
            value += rng.choice((0, 0, 1, -1))
            if low <= value <= high:
                return value
        return None

    def choose_coded(self, name: str, low: int, high: int, notation: Notation) -> int:
        rng = self._rng
        if isinstance(notation, Words):
            hints = self._hint_pool()
            code = hints.word(rng, notation) if hints else None
            return clamp(notation.draw(rng) if code is None else code, low, high)
        if notation.scale > 1:
            unit = self._round_unit(notation, low, high)
            return unit * self.choose(name, -(-low // unit), high // unit)
        if rng.random() < 0.5:  # an option, and the last is no larger than the first
            return low + floor(rng.random() * (high - low + 1))
        return self.choose(name, low, high)

    def _round_unit(self, notation: Notation, low: int, high: int) -> int:
        """Chooses the step of decimal values: 1, 0.5, 0.1 or the last digit, in units of codes.

        Without a step, small decimals would all be next to 0.
        """
        unit = notation.scale // self._rng.choice((1, 2, 10, notation.scale))
        return unit if high - low >= unit else 1

    def choose_length(self, name: str, low: int, high: int, notation: Notation) -> int:
        is_string = notation.joined and name.endswith(".length")
        if is_string and (hints := self._hint_pool()):
            allowance = self._allowances.get(name)
            most = min(high, allowance.left) if allowance else high
            most = max(most, low)
            is_in_loop = name in self._survey.repeated_by
            repeated = self._repeated_word(notation, low, most) if is_in_loop else None
            self._spelled = repeated or hints.string(self._rng, notation, low, most)
            if self._spelled is not None:
                self._latest[name] = len(self._spelled)
                return len(self._spelled)
        return self.choose(name, low, high)

    def choose_lengths(self, name: str, lengths: Array) -> list[int]:
        longest = lengths.low + reach(self._own_size(name), lengths.high - lengths.low)
        pattern = Pattern.RANDOM if self._rng.random() < 0.7 else self._rng.choice(_PATTERNS)
        return lengths.within(0, longest).draw(self._rng, pattern)

    def choose_strings(self, name: str, strings: Strings) -> list[str]:
        rng, letters, (count, least, most, *_) = self._rng, strings.letters, strings.lengths
        chosen, hints = super().choose_strings(name, strings), self._hint_pool()
        if not count or name in self._narrowing or not (self._hints or rng.random() < 0.3):
            return chosen
        room = most * count if strings.total is None else strings.total - sum(map(len, chosen))
        varied = rng.randint(1, count)
        for turn, at in enumerate(rng.sample(range(count), min(count, _MOST_VARIED))):
            codes = self._repeated_word(letters, least, most)
            if codes is None and turn >= varied:
                continue
            if codes is None and hints:
                codes = hints.string(rng, letters, least, most)
            if codes is None:  # a near-duplicate or a prefix of another
                other = letters.from_words(rng.choice(chosen))
                codes = edited(rng, other, 0, letters.last, resize=least < most)
                if rng.random() < 0.3:
                    codes = other[: rng.randint(least, len(other))]
            if least <= len(codes) <= min(most, len(chosen[at]) + room):
                room -= len(codes) - len(chosen[at])
                chosen[at] = letters.text(codes)
        return chosen

    def choose_many(self, name: str, shape: Shape, notation: Notation) -> list[int]:
        codes = None
        if self._hints or self._previous or not (notation is INTEGERS or notation.joined):
            codes = self._special(shape, notation)
        if codes is None:
            codes = self._drawn(shape)
        if codes:
            self._previous = codes, notation
        return codes

    def _special(self, shape: Shape, notation: Notation) -> list[int] | None:
        """Sometimes draws an array from hints, the last array, a word pattern or round decimals.

        Returns None if the array is to be drawn in the ordinary way.
        """
        rng, spelled, self._spelled = self._rng, self._spelled, None
        if not (shape.length and isinstance(shape, Array | Between)):
            return None
        array = Array(shape.length, shape.low, shape.high)
        codes = spelled
        if codes is None and (hints := self._hint_pool()):
            if notation.joined:
                codes = hints.string(rng, notation, array.length, array.length)
            elif notation is INTEGERS:
                codes = hints.array(rng, array)
        previous = self._previous
        if codes is None and previous and previous[1] is notation and rng.random() < 0.15:
            codes = resembling(rng, previous[0], array)
        if codes is None and isinstance(notation, Words) and rng.random() < 0.8:
            kinds = min(array.length, _MOST_DRAWN_BY_PARTS)
            codes = [self.choose_coded("", array.low, array.high, notation) for _ in range(kinds)]
            codes += rng.choices(codes, k=array.length - kinds)
        if codes is None and notation.scale > 1:
            unit = self._round_unit(notation, array.low, array.high)
            steps = Array(array.length, -(-array.low // unit), array.high // unit)
            codes = [unit * step for step in self._drawn(steps)]
        return None if codes is None else shape.repair(codes)

    def _drawn(self, shape: Shape) -> list[int]:
        random, size = self._rng.random, self._size
        # Close values give ties and equal neighbours; large ones are the boundary's job too.
        if (roll := random()) < (0.92 if size < FULL_SIZE else 0.0):
            if roll < 0.5:
                distance = reach(size, shape.high - shape.low)
            elif roll < 0.72:
                distance = 2 if roll < 0.6 else 1
            else:  # or else a short array would hold only tiny values or huge ones
                distance = reach(1 + floor(random() * FULL_SIZE), shape.high - shape.low)
            centre = simplest(shape.low, shape.high)
            if isinstance(shape, Array) and shape.distinct:
                distance += shape.length
            shape = shape.within(centre - distance, centre + distance)
        roll = random()
        if roll < 0.35 and shape.length > _TINY and (codes := self._textured(shape)):
            return codes
        return shape.draw(self._rng, Pattern.RANDOM if roll < 0.85 else self._rng.choice(_PATTERNS))

    def _textured(self, shape: Shape) -> list[int] | None:
        rng = self._rng
        texture = rng.choice(TEXTURES)
        if isinstance(shape, Grid):
            return shape.filled(texture(rng, Array(shape.length, 0, shape.cells.last_free)), rng)
        if isinstance(shape, Array):
            return shape.repair(texture(rng, shape))
        if isinstance(shape, Between):  # short ranges, or ranges that nearly reach the end
            steps = Array(shape.length, 0, log_uniform(rng, shape.high - shape.low))
            sign, ends = rng.choice(((1, shape.lows), (-1, shape.highs)))
            pairs = zip(ends, texture(rng, steps), strict=True)
            return shape.repair([end + sign * step for end, step in pairs])
        return None
