//! The line syntax of OBJ, MTL and the text forms of STL and PLY.

use crate::error::Result;

/// One line, with those that continue it and without its comment.
pub(super) struct Statement<'a> {
    /// Counted from 1.
    pub line: usize,
    /// In lower case.
    pub keyword: &'a str,
    pub arguments: &'a str,
}

/// The lines of `text` with their numbers, whether they end in LF, CRLF or CR.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.trim_end().split('\r')))
}

/// Calls `visit` with each statement, and adds the line to its error.
pub(super) fn each_statement(
    text: &str,
    mut visit: impl FnMut(Statement<'_>) -> Result<()>,
) -> Result<()> {
    let mut lines = lines(text);
    while let Some((line, start)) = lines.next() {
        let holds_name = holds_name(first_word(start).0);
        // In a name, `#` is only a character: 3ds Max calls its materials `Material #25`. A name
        // in Shift JIS or GBK may end in the byte of a backslash.
        let (comment, continued) = if holds_name {
            (" # ", " \\")
        } else {
            ("#", "\\")
        };
        let mut statement = before(comment, start).to_owned();
        while statement.ends_with(continued) {
            statement.pop();
            statement.push(' ');
            statement.push_str(lines.next().map_or("", |(_, next)| before(comment, next)));
        }
        let (keyword, arguments) = first_word(&statement);
        if !keyword.is_empty() {
            let keyword = &keyword.to_ascii_lowercase();
            visit(Statement {
                line,
                keyword,
                arguments,
            })
            .map_err(|error| error.at_line(line))?;
        }
    }
    Ok(())
}

fn holds_name(keyword: &str) -> bool {
    let is_map = (keyword.get(..4)).is_some_and(|start| start.eq_ignore_ascii_case("map_"));
    let others = ["usemtl", "newmtl", "mtllib", "o", "g", "solid", "endsolid"];
    is_map || others.iter().any(|name| keyword.eq_ignore_ascii_case(name))
}

/// `line` without its comment. The `#` of `-1.#IND00`, which is how Microsoft's C library prints a
/// NaN, starts none: what comes before it would pass for a number.
fn before<'a>(comment: &str, line: &'a str) -> &'a str {
    let is_in_number = |at: usize| {
        (line[..at].ends_with("1.") || line[..at].ends_with("1,"))
            && line[at + 1..].starts_with(['I', 'Q', 'S', 'J'])
    };
    let mut starts = line.match_indices(comment).map(|(at, _)| at);
    line[..starts.find(|&at| !is_in_number(at)).unwrap_or(line.len())].trim()
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// A finite number. Numbers are parted by spaces, so a comma within one can only be the decimal
/// comma of the exporter's locale.
pub(super) fn number(word: &str) -> Option<f64> {
    let with_comma = |_| word.trim_end_matches(',').replace(',', ".").parse();
    word.parse()
        .or_else(with_comma)
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// The first `N` of `words` as numbers, or what is wrong with them.
pub(super) fn numbers<const N: usize>(
    keyword: &str,
    words: &[&str],
) -> std::result::Result<[f64; N], String> {
    let mut values = [0.0; N];
    for (value, word) in values.iter_mut().zip(words) {
        *value =
            number(word).ok_or_else(|| format!("`{word:.30}` is not a number such as -1.25"))?;
    }
    match words.len() {
        count if count < N => Err(format!("`{keyword}` needs {N} numbers, but has {count}")),
        _ => Ok(values),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_continued_lines_and_drops_comments() {
        let text = "# c:\\\r\nV 1 \\\r\n 2 3 # x\rusemtl Material #2 # note\n\no %95\\\n\tf\t1 2 3";
        let mut seen = Vec::new();
        each_statement(text, |statement| {
            seen.push(format!("{}|{}", statement.keyword, statement.arguments));
            Ok(())
        })
        .unwrap();
        assert_eq!(
            seen,
            ["v|1  2 3", "usemtl|Material #2", "o|%95\\", "f|1 2 3"]
        );
    }
}
