//! What must be alike in files that are joined in one ready file.

use parquet::file::metadata::{FileMetaData, KeyValue};
use serde_json::Value;
use xxhash_rust::xxh3::xxh3_64;

use crate::read::FileFormat;
use crate::unpack::Unpacked;

/// A hash of the schema, and of the key-value metadata that changes what its values mean.
pub fn schema_hash(file: &FileMetaData) -> String {
    let pairs = || file.key_value_metadata().into_iter().flatten();
    let value_of = |key: &str| pairs().find(|pair| pair.key == key).and_then(|pair| pair.value.as_deref());
    // Parquet has no durations, so their units are in Arrow's schema. With pandas, that holds the number of rows too.
    let units = match value_of("pandas").and_then(|json| serde_json::from_str::<Value>(json).ok()) {
        Some(pandas) => {
            let columns = pandas["columns"].as_array().into_iter().flatten();
            let types = columns.filter_map(|column| column["numpy_type"].as_str());
            types.filter(|name| ["timedelta", "duration", "period"].iter().any(|word| name.contains(word))).collect()
        }
        None => value_of("ARROW:schema").unwrap_or_default().to_owned(),
    };
    let has_old_calendar = pairs().any(|pair| pair.key.starts_with("org.apache.spark.legacy"));
    // The root's own name differs from writer to writer, and means nothing.
    let fields = file.schema().get_fields();
    format!("{:016x}", xxh3_64(format!("{fields:?} {units} {has_old_calendar}").as_bytes()))
}

/// Keeps only those of `pairs` that `file` has too. Any other would misdescribe some of the joined rows.
pub fn keep_shared(pairs: &mut Vec<KeyValue>, file: &FileMetaData) {
    pairs.retain(|pair| file.key_value_metadata().is_some_and(|own| own.contains(pair)));
}

impl<W> Unpacked<W> {
    /// This text, of the file at `path`. Folders such as `region=EU` hold values that a Parquet file itself lacks, so
    /// they become part of its name, and it is joined with no file from another partition.
    pub fn at_path(mut self, path: &str) -> Self {
        let folders = path.rsplit(['/', '\\']).skip(1).take_while(|folder| folder.contains('='));
        if let Some(typed) = self.packing.typed.as_mut().filter(|typed| typed.format == FileFormat::Parquet) {
            for folder in folders {
                self.name = format!("{folder}/{}", self.name);
                typed.schema = format!("{folder}/{}", typed.schema);
            }
        }
        self
    }
}
