"""The English of LeetCode's constraints, as patterns."""

from judge.inputs.infer.comparisons import NAME

NODES = "Node"  # stands for every argument that is a tree or a linked list

_RANGE = r"(?:(?:with)?in the range(?: of)?|between) \[([^,\]]+), ?([^\]]+)\]"
_NODE_COUNT = r"(?:The )?(?:number of (?:the )?nodes|length of the (?:linked )?list)[\w ]*?"
_SUM = r"(?i)^(?:the )?(?:total )?sum of (?:the |all )*"
_AT_MOST = r"(?:(?:is|will|does) [a-z ]*?(?:most|equal(?: to)?|exceed)|<=) (?=\d)"

# Each brings a constraint nearer to a comparison, or to one of the PROPERTIES.
REWRITES = (
    (r"^(?:The (?:input|tests?|test ?cases) (?:is|are|will be) generated (?:such )?that) ", ""),
    (r"^It(?: is|'s) guaranteed that |^Both ", ""),
    (r"\b(is|are) guaranteed to be\b", r"\1"),
    (r"\bis guaranteed to (\w+)", r"\1s"),
    (r"\.? \((?:i\.e\.|inclusive|0-indexed|1-indexed)[^()]*\)", ""),
    (r"(?<=\d) for each node[a-z ]*$| for (?:all|each|every) \w in (?:the range )?\[[^\]]*\]$", ""),
    (rf"^{_NODE_COUNT} {_RANGE}", rf"\1 <= {NODES}.length <= \2"),
    (rf"^{_NODE_COUNT} is (\w+)$", rf"{NODES}.length == \1"),
    (rf"^The value of each node[\w ]*? {_RANGE}", rf"\1 <= {NODES}.val <= \2"),
    (rf"^({NAME}) is a \w+ in the range \[('\w'), ('\w')\]", r"\1 consists of \2 to \3"),
    (rf"^('\w') <= ({NAME}) <= ('\w')$", r"\2 consists of \1 to \3"),
    (rf"^({NAME}) (?:is|will be)(?: an integer)? {_RANGE}", r"\2 <= \1 <= \3"),
    (rf"^({NAME}) (?:is|will be)(?: an integer)? between (\S+) and (\S+)$", r"\2 <= \1 <= \3"),
    (rf"^({NAME}) is (?:divisible by|a multiple of) (\w+)$", r"\1 % \2 == 0"),
    (rf"^(\w+) divides ({NAME})$", r"\2 % \1 == 0"),
    (rf"^({NAME}) == (\d) or (?:\1 == )?(\d)$", r"\1 is \2 or \3"),
    (
        r"^(\w+), (\w+),? and (\w+) (?:are (?:pairwise )?distinct|have different values)$",
        r"\1 != \2, \1 != \3 and \2 != \3",
    ),
    (rf"^max\(({NAME})\) <", r"\1 <"),
    (r"(\w+\[i\] <=? (\w+)\[i \+ 1\]) (<=? \d.*)", r"\1, \2[i] \3"),
    (r"\b(?:node|ListNode|TreeNode)\.val", f"{NODES}.val"),
    (rf"{_SUM}lengths of (?:all )?({NAME}) {_AT_MOST}", r"sum(\1.length) <= "),
    (rf"{_SUM}({NAME}) (?:over all \w+ )?{_AT_MOST}", r"sum(\1) <= "),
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
    r"|coordinates|positions|locations|names?|tree|list|digits|characters|edges|roads)"
)
_ORDER = r"(?:non-decreasing|ascending|increasing)"
PROPERTIES = {
    "distinct": rf"(?:{_ITEMS} |@ )*(?:(?:consists?|contains?) )?(?:unique|distinct)(?: {_ITEMS})*"
    r"|(?:there no|@ (?:does not contain|contains no)) (?:duplicates?|repeated)"
    rf"(?: {_ITEMS})?(?: on)?(?: @)?"
    r"|no two \w+ at same (?:coordinate )?(?:point|position|location)"
    r"|@ [에는은 ]*중복\S* .*(?:없|않).*",
    "increasing": r"(?:@ )+(?:sorted )?strictly increasing(?: order)?"
    rf"|@ (?:contains|consists) (?:distinct|unique) {_ITEMS} sorted {_ORDER} order"
    rf"|(?:{_ITEMS} )?@ (?:distinct|unique) and sorted {_ORDER} order",
    "sorted": rf"(?:@ |list )+(?:sorted(?: {_ORDER})?|non-decreasing)(?: order)?",
    "permutation": r"(?:@ )+permutation(?: .*)?",
    "tree": r"(?:@ )?(?:represents?|forms?) valid (?:undirected )?tree",
    "parents": r"(?:parent )?@ represents valid tree(?: rooted at(?: node)? 0)?",
    "simple": r"(?:there|graph contains|graph) (?:no|not) (?:(?:repeated|duplicate|multiple"
    r"|parallel|self.loops?|or|and|no|edges|roads|connections|flights|graph) ?)+(?:between .*)?"
    r"|there at most one (?:edge|road) between .*|pair \w+ at most one \w+ connecting them",
    "connected": r"graph connected|(?:vertex|node|city) can reached .*other \w+",
    "search tree": r"(?:@|tree) (?:valid )?(?:binary search tree|bst)",
    "same length": r"(?:strings|words|@)(?: @)? (?:same|equal) length|@ equal",
    "even": r"(?:@ )+even(?: number| integer)?",
    "odd": r"(?:@ )+odd(?: number| integer)?",
    "no leading zeros": r"(?:@ |string )+(?:does not|do not|don't|not|no) (?:contain )?"
    r"leading zeros?(?: except .*)?",
}

# A constraint made of only these words lists the characters or values of an argument.
ALPHABET_WORDS = (
    "consist consists contain contains only of and or the is are a an english letter letters "
    "lowercase uppercase lower upper case lower-case upper-case digit digits character characters "
    "space spaces from to either both in alphabet binary string strings printable ascii symbols "
    "one values following each all will be can may parentheses brackets dot dots plus minus comma "
    "commas any valid negative positive vertical bars asterisks square sign latin small capital "
    "numbers numeric @"
)
