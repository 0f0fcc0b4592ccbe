//! A project's links and unions, as [`sql`](crate::sql) takes them.

use super::{LinkEnd, Project, ProjectStream, StreamLink, Union};
use crate::Result;
use crate::sql::{Relations, SqlField, SqlLink, SqlTable};

impl Project {
    /// The links and unions, over one table for each stream. Each is named after its stream until the caller says more.
    pub fn relations(&self) -> Result<Relations<'_>> {
        fn table(entry: &ProjectStream) -> SqlTable<'_> {
            let table = format!("\"{}\"", entry.name().replace('"', "\"\""));
            SqlTable { stream: &entry.stream, table, order_by: None }
        }
        let field =
            |end: &LinkEnd| self.position(&end.stream).map(|table| SqlField { table, field: end.field.clone() });
        let link = |link: &StreamLink| Ok(SqlLink { from: field(&link.from)?, to: field(&link.to)? });
        let union = |union: &Union| union.streams.iter().map(|name| self.position(name)).collect();
        Ok(Relations {
            tables: self.streams.iter().map(table).collect(),
            links: self.links.iter().map(link).collect::<Result<_>>()?,
            unions: self.unions.iter().map(union).collect::<Result<_>>()?,
        })
    }
}
