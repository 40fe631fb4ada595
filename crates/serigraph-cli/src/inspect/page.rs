//! Joins the page's markup, style, scripts and data in one file.

use std::io::Write;

use anyhow::Result;
use serde_json::Value;

const HEAD: &str = concat!(
    include_str!("page/head.html"),
    "<style>\n",
    include_str!("page/style.css"),
    "</style>\n",
    include_str!("page/body.html"),
);

/// The scripts share one scope, and each uses only those before it.
const SCRIPT: &str = concat!(
    "<script type=\"module\">\n",
    include_str!("page/columns.js"),
    include_str!("page/frame.js"),
    include_str!("page/pictures.js"),
    include_str!("page/verdict.js"),
    include_str!("page/elements.js"),
    include_str!("page/list.js"),
    include_str!("page/details.js"),
    include_str!("page/history.js"),
    include_str!("page/viewport.js"),
    include_str!("page/address.js"),
    include_str!("page/selection.js"),
    include_str!("page/main.js"),
    "</script>\n",
);

pub fn write(file: &mut dyn Write, summary: &Value, columns: &Value) -> Result<()> {
    file.write_all(HEAD.as_bytes())?;
    for (id, data) in [("summary", summary), ("columns", columns)] {
        // Only `<` can end a script early, and in JSON it occurs only within strings.
        let json = data.to_string().replace('<', "\\u003c");
        writeln!(
            file,
            r#"<script type="application/json" id="{id}">{json}</script>"#
        )?;
    }
    Ok(file.write_all(SCRIPT.as_bytes())?)
}
