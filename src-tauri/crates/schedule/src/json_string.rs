//! Stores a type as the string that people type for it.

/// Implements serde's traits through `Display` and `FromStr`, so that JSON is checked like typed text.
macro_rules! json_string {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(|error: crate::ScheduleError| {
                    serde::de::Error::custom(match error.hint() {
                        Some(hint) => format!("{error}. {hint}"),
                        None => error.to_string(),
                    })
                })
            }
        }
    };
}

pub(crate) use json_string;
