//! Records that the streaming API's schema refuses.

use super::table::family;

family! {
    Json(JsonRule, JsonArgs<'a>):
    JsonType "json-type", Problem(Unhandled), Documented { value: &'a str }
    MissingField "missing-field", Problem(Unhandled), Documented { field: &'a str }
}
