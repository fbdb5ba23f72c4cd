//! serde's traits for a component that is not in the world. Only the game knows its types, so reading one takes two goes.

use super::{assets, shape::stored_types};
use crate::{
    base::{digest::is_digest, tree::Exact, weigher::is_weigher},
    world::{LooseComponent, snapshots::record::ServiceRecord},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use serde_json_lenient as json;

impl Serialize for LooseComponent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if is_digest::<S>() || is_weigher::<S>() {
            return self.type_name().serialize(serializer);
        }
        self.record(&stored_types()).map_err(ser::Error::custom)?.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for LooseComponent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let scope = assets::current().ok_or_else(|| de::Error::custom("only a snapshot can hold a waiting scene"))?;
        // By way of text, since a number that is read before its type is known would lose digits.
        let Exact(record) = Exact::deserialize(deserializer)?;
        let record = json::to_string(&record).and_then(|text| json::from_str::<ServiceRecord>(&text));
        let loose = Self::unread(record.map_err(de::Error::custom)?);
        scope.loose_components.borrow_mut().push(loose.clone());
        Ok(loose)
    }
}
