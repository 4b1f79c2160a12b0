"""The English of LeetCode's constraints, as patterns."""

from judge.inputs.infer.comparisons import NAME

NODES = "Node"  # stands for every argument that is a tree or a linked list

_RANGE = r"(?:(?:(?:with)?in )*the range(?: of)?|between) \[([^,\]]+), ?([^\]]+)\]"
_NODE_COUNT = r"(?:The )?(?:number of (?:the )?nodes|length of the (?:linked )?list)[\w ]*?"
_SUM = r"(?i)^(?:the )?(?:total )?sum of (?:the |all )*"
_AT_MOST = r"(?:(?:is|will|does) [a-z ]*?(?:most|equal(?: to)?|exceed)|<=) (?=\d)"

# Each brings a constraint nearer to a comparison, or to one of the PROPERTIES.
REWRITES = (
    # In Korean, what a variable means comes before its range, and a verb or its type after it.
    (r"^(?:(?!경우|이?면 )[가-힣 ]|\[i\])+(?:[A-Za-z]\w* ?: )?(?=-?\w+ <)", ""),
    (r"(?<=\d)(?:, \w+ 는 자연수| ?입니다)$", ""),
    (r"^[\w ]+ (?:is|are|will be) generated (?:such |in a way )?that ", ""),
    (r"^It(?: is|'s) guaranteed that |^Both ", ""),
    (r"\b(is|are) guaranteed to be\b", r"\1"),
    (r"\bis guaranteed to (\w+)", r"\1s"),
    (r"\b(do|does)n't\b", r"\1 not"),
    (r"\b(?:will|should) (?:always )?be\b", "is"),
    (r" if it is non-empty$|,? inclusive$| and may contain .*| for all valid i$", ""),
    (r"(?<=\d) x (?=\d)", " * "),
    (r"(?<![\w-])floor(?=\()", ""),
    (r"(?<=\w\[i\] <)(=? n(?: - 1)?) for (?:all )?(?:i >= 1|i != 0|1 <= i < n)$", r"\1"),
    (r"^1 <= (?=sum\(\w+\[i\].length)", ""),
    (r"\[(?:row|col)\]", "[i]"),
    (r"^(\w+) has an (even|odd) length$", r"\1.length is \2"),
    (r"^(\w+) is sorted (?:by|in [\w -]+ order (?:of|by)) (\w+_i)\b.*", r"\2 is sorted"),
    (r"^(\w+)_i ?(<=?) \1_i1$|^(\w+)_im1 (<=?) \3_i\b.*", r"\1\3_i is sorted \2\4"),
    (r"sorted <=$", "sorted"),
    (r"sorted <$", "strictly increasing"),
    (r"^(\w+)\[i\] != \1\[j\] for [a-z ]+ != j$", r"\1 is distinct"),
    (r"\.? \((?:i\.e\.|inclusive|0-indexed|1-indexed)[^()]*\)", ""),
    (r"(?<=\d) for each node[a-z ]*$| for (?:all|each|every) \w in (?:the range )?\[[^\]]*\]$", ""),
    (rf"^{_NODE_COUNT} {_RANGE}", rf"\1 <= {NODES}.length <= \2"),
    (rf"^{_NODE_COUNT} is (\w+)$", rf"{NODES}.length == \1"),
    (
        rf"^(?:The value of each node|Each node's value)[\w ]*? {_RANGE}",
        rf"\1 <= {NODES}.val <= \2",
    ),
    (rf"^({NAME}) is a \w+ in the range \[('\w'), ('\w')\]", r"\1 consists of \2 to \3"),
    (rf"^('\w') <= ({NAME}) <= ('\w')$", r"\2 consists of \1 to \3"),
    (rf"^({NAME}) is(?: an integer)? {_RANGE}", r"\2 <= \1 <= \3"),
    (rf"^({NAME}) is(?: an integer)? between (\S+) and (\S+)$", r"\2 <= \1 <= \3"),
    (rf"^({NAME}) is (?:divisible by|a multiple of) (\w+)$", r"\1 % \2 == 0"),
    (rf"^(\w+) divides ({NAME})$", r"\2 % \1 == 0"),
    (rf"^({NAME}) == (\d|'.') or (?:\1 == )?(\d|'.')$", r"\1 is \2 or \3"),
    (
        r"^(\w+), (\w+),? and (\w+) (?:are (?:pairwise )?distinct|have different values)$",
        r"\1 != \2, \1 != \3 and \2 != \3",
    ),
    (rf"^max\(({NAME})\) <", r"\1 <"),
    (r"(\w+\[i\] <=? (\w+)\[i \+ 1\]) (<=? \d.*)", r"\1, \2[i] \3"),
    (r"\b(?:node|ListNode|TreeNode)\.val", f"{NODES}.val"),
    (rf"{_SUM}lengths of (?:all )?({NAME}) {_AT_MOST}", r"sum(\1.length) <= "),
    (rf"^The total length of all \w+ in (\w+) {_AT_MOST}", r"sum(\1[i].length) <= "),
    (rf"{_SUM}(?:elements (?:of|in) )?({NAME}) (?:over all \w+ )?{_AT_MOST}", r"sum(\1) <= "),
    (r"\bsum\((\w+)\)", r"sum(\1[i])"),
    (r"(?<=['\d]) through ", " to "),
    (r"(?<=[\d'])'s\b|(?<=\d')s\b", ""),
)

# These allow something, or restrict nothing.
PERMISSIONS = (
    r"(?:There|The graph|\w+) (?:may|can|might) (?:not )?(?:be|contain|have) (?!at )[a-z -]+"
)

# Words that are removed before a constraint is matched with the PROPERTIES. `@` is an argument.
FILLER = (
    r"\b(?:all|the|of|in|a|an|given|input|array|each|every|will|be|is|are|pairwise|has|have"
    r"|only|any)\b"
)
_ITEMS = (
    r"(?:values?|elements?|integers|numbers|strings?|words|points|pairs|nodes?|entries|tuples"
    r"|coordinates|positions|locations|names?|tree|list|digits|characters|edges|roads|letters|time)"
)
_ORDER = r"(?:non-decreasing|ascending|increasing)"
PROPERTIES = {
    "distinct": rf"(?:{_ITEMS} |@ )*(?:(?:consists?|contains?) )?(?:unique|distinct)"
    rf"(?: positive| {_ITEMS})*"
    r"|(?:there no|@ (?:does not contain|contains no)) (?:duplicates?|repeated)"
    rf"(?: {_ITEMS})?(?: on| among)?(?: @)?"
    r"|no two (?:\w+|@) (?:at|on) same (?:coordinate )?(?:point|position|location|square)"
    r"|@ [에는은 ]*중복\S* .*(?:없|않).*",
    "increasing": r"(?:@ )+(?:sorted )?strictly increasing(?: order)?"
    rf"|@ (?:contains|consists) (?:distinct|unique) {_ITEMS} sorted {_ORDER} order"
    rf"|(?:{_ITEMS} )?@ (?:distinct|unique) and sorted (?:strictly )?{_ORDER} order",
    "sorted": rf"(?:@ |list )+(?:sorted(?: {_ORDER})?|non-decreasing)(?: order)?",
    "permutation": r"(?:@ )+permutation(?: .*)?|@ contains integers? from 1 to \S+ exactly once",
    "tree": r"(?:@ |parent |edges )*(?:represents?|forms?) (?:valid )?(?:undirected )?trees?"
    r"(?: rooted at(?: node)? 0)?|graph (?:represented by @ )?tree",
    "acyclic": r"(?:@ )?graph (?:@ )?(?:dag|no cycles|(?:directed (?:and )?)?acyclic(?: graph)?)",
    "simple": r"(?:there|it|graph)(?: contains| does)? (?:no|not) (?:(?:repeated|duplicate|multiple"
    r"|parallel|self.loops?|self|contain|or|and|no|edges|roads|connections|@|graph) ?)+"
    r"(?:between .*)?|there at most one \w+ (?:between|connecting) .*"
    r"|pair \w+ (?:may )?at most one (?:direct )?\w+(?: connecting them)?",
    "connected": r"graph (?:always )?connected|\w+ can (?:reached|reach \w+ from) .*other \w+"
    r"|there (?:at least one )?path between two \w+",
    "once": r"(?:there|@ contains) (?:exactly )?one(?: characters?| cell| and)*(?: @| grid)?",
    "search tree": r"(?:@|tree) (?:valid )?(?:binary search tree|bst)",
    "same length": r"(?:strings|words|@)(?: @)? (?:same|equal) length|@ equal",
    "even": r"(?:@ )+even(?: number| integer)?",
    "odd": r"(?:@ )+odd(?: number| integer)?",
}

NUMBER_WORDS = {"one": 1, "two": 2, "three": 3}
_ALL = r"@(?: and @)?"
_HAS_NO = r"(?:(?:does|do|will|can) ?not (?:have|contain)|(?:has|have|contains?) no)"
_SPACING = r"(?:(?:words|tokens|#|consecutive|there|is|are|in|of|@|and|consists) )*"
_NO_ZEROS = (
    rf"(?:{_ALL}|list represents number that) {_HAS_NO} leading (?:zeroe?s?|#)(?:,? except .*)?"
)
_AT_LEAST = r"(?:there (?:is|are)|@ contains) at least # #(?: cells?)?(?: in (?:@|grid))?"

# A pattern, the condition that it states, and a value that meets it, if one must be made. In the
# pattern, `@` is an argument and `#` a literal, and articles are left out. `{a}` is the argument
# that the condition is about, `{b}` an earlier one, and `{0}` the first literal.
PROMISES = (
    (
        rf"{_SPACING}(?:separated by )?(?:single|(?:exactly|only) #) spaces?"
        r"(?: between [\w# ]+(?: @)?| without leading or trailing spaces)?",
        '{a} == " ".join({a}.split())',
        '" ".join({a}.split())',
    ),
    (
        rf"(?:{_ALL} {_HAS_NO}|there are no) leading or trailing spaces(?: in @)?",
        "{a} == {a}.strip()",
        "{a}.strip()",
    ),
    (r"(?:there is|@ contains) at least # word(?: in @)?", "{a}.strip()", ""),
    (
        _NO_ZEROS,
        '{a} == ({a}.lstrip("0") or "0")',
        '{a}.lstrip("0") or "0"',
    ),
    (_NO_ZEROS, "{a} == [0] or {a}[0] > 0", ""),
    (_AT_LEAST, "{a}.count({1}) >= {0}", ""),
    (_AT_LEAST, "sum(row.count({1}) for row in {a}) >= {0}", ""),
    (
        r"@ (?:is|are|exists|will exist|occurs at least once|equals to element|is (?:value of # of"
        r" )?nodes?) (?:in|of) (?:@|(?:binary )?tree|bst)",
        "{a} in {b}",
        '{b}[i.int("at", 0, len({b}) - 1)]',
    ),
    (r"@ (?:is not|does not exist) in (?:list )?(?:@|tree|original bst)", "{a} not in {b}", ""),
    (
        r"@ and @ are anagrams(?: of other)?|@ is (?:anagram|permutation) of @",
        '"".join(sorted({a})) == "".join(sorted({b}))',
        '"".join({b}[at] for at in i.permutation("order", len({b}), first=0))',
    ),
    (
        rf"{_ALL} (?:is|are) (?:lexicographically )?sorted(?: in {_ORDER} order)?",
        "{a} == sorted({a})",
        "sorted({a})",
    ),
    (
        rf"{_ALL} (?:is|are) (?:sorted in )?(?:non-increasing|descending)(?: order)?",
        "{a} == sorted({a}, reverse=True)",
        "sorted({a}, reverse=True)",
    ),
    (
        r"@ is palindrom(?:e|ic)",
        "{a} == {a}[::-1]",
        "{a}[: (len({a}) + 1) // 2] + {a}[: len({a}) // 2][::-1]",
    ),
    (
        r"no \w+ occurs more than once in @|character occurs at most once in @"
        r"|(?:\w+ (?:in|of) @ are|@ (?:consists of|contains)) (?:distinct|unique)\b[\w ]*",
        'len(set({a})) == len("".join({a}))',
        '"".join(dict.fromkeys({a}))',
    ),
    (r"@ is even(?: integer| number)?", "{a} % 2 == 0", "{a} - {a} % 2"),
    (
        r"@ is prime(?: number)?",
        "all({a} % d for d in range(2, min(int({a} ** 0.5), 10**5) + 1))",
        "next(p for p in range({a}, 0, -1) if all(p % d for d in range(2, int(p**0.5) + 1)))",
    ),
    (r"@ != i", "all(value != at for at, value in enumerate({a}))", ""),
    (r"@ != @", "{a} != {b}", ""),
)

# A constraint made of only these words lists the characters or values of an argument.
ALPHABET_WORDS = (
    "consist consists contain contains only of and or the is are a an english letter letters "
    "lowercase uppercase lower upper case lower-case upper-case digit digits character characters "
    "space spaces from to either both in alphabet binary string strings printable ascii symbols "
    "one values following each all will be can may parentheses brackets dot dots plus minus comma "
    "commas any valid negative positive vertical bars asterisks square sign latin small capital "
    "numbers numeric @ has have composed set special operator operators period slash dash dashes "
    "round curly equal with"
)
