"""Turns a copied page into plain text, whether it came as text, HTML or Markdown."""

import html
import re

# A plain text may have tags in its samples, but it does not start with one, and seldom has these.
_IS_HTML = re.compile(r"\A[\s\ufeff]*<[!a-z]|</(?:pre|strong|code|thead)>")
# Only known tags are removed, since `a<b and c>d` is text.
_BLOCK_TAGS = "p|pre|div|ul|ol|li|h[1-6]|table|thead|tbody|tr|section|blockquote|html|body|hr"
_INLINE_TAGS = "a|b|i|u|s|em|strong|code|span|font|sub|sup|var|img|td|th|meta|button|small|tt|ins"
_ATTRIBUTES = r"(?:\s+[\w-]+=(?:\"[^\"]*\"|'[^']*'|[^\s<>]+))*\s*/?"
_HTML_REPLACEMENTS = (
    (r"(?s)<!--.*?(?:-->|\Z)|<(script|style)\b.*?(?:</\1>|\Z)", ""),
    (r"<sup>", "^"),
    (r"\s*</t[dh]>\s*<t[dh]\b[^<>]*>\s*", "\t"),
    (r"</div><div\b[^<>]*>|<br\s*/?>\n?", "\n"),
    (rf"</?(?:{_BLOCK_TAGS}){_ATTRIBUTES}>", "\n"),
    (rf"</?(?:{_INLINE_TAGS}){_ATTRIBUTES}>", ""),
)
_INVISIBLE = str.maketrans({"\xa0": " ", "\u200b": None, "\ufeff": None, "\u2060": None})


def plain_text(page: str) -> str:
    """Removes tags, Markdown's marks around labels, and invisible characters."""
    text = re.sub(r"\r\n?", "\n", page)
    if _IS_HTML.search(text):
        for pattern, replacement in _HTML_REPLACEMENTS:
            text = re.sub(pattern, replacement, text)
        text = re.sub(r"\n{3,}", "\n\n", html.unescape(text))
    text = text.translate(_INVISIBLE)
    text = re.sub(r"(?m)^(?:> )?\*\*(\w[\w #]*[:：]?)\*\*", r"\1", text)
    return text.strip("\n") + "\n"
