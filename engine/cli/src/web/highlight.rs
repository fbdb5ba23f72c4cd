//! Rust source as coloured HTML.

use rustc_lexer::{LiteralKind, TokenKind};

const KEYWORDS: &str = "as break const continue crate dyn else enum false fn for if impl in let loop match mod move mut pub ref \
    return self static struct super trait true type unsafe use where while";

pub fn to_html(source: &str) -> String {
    let (mut html, mut rest) = (String::new(), source);
    for token in rustc_lexer::tokenize(source) {
        let text;
        (text, rest) = rest.split_at(token.len);
        let class = match token.kind {
            TokenKind::LineComment | TokenKind::BlockComment { .. } => Some("comment"),
            TokenKind::Literal { kind: LiteralKind::Int { .. } | LiteralKind::Float { .. }, .. } => Some("number"),
            TokenKind::Literal { .. } => Some("string"),
            TokenKind::Ident if KEYWORDS.split(' ').any(|word| word == text) => Some("keyword"),
            TokenKind::Ident if text.starts_with(char::is_uppercase) => Some("type"),
            TokenKind::Ident if rest.starts_with('(') => Some("call"),
            _ => None,
        };
        let text = html_escape::encode_text(text);
        html += &class.map_or_else(|| text.to_string(), |class| format!("<span class={class}>{text}</span>"));
    }
    html
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_in_source_stays_text() {
        assert_eq!(super::to_html("a<b // </pre>"), "a&lt;b <span class=comment>// &lt;/pre&gt;</span>");
    }
}
