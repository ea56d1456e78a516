//! Long work, cut into slices that any thread or worker can run in any order with the same result.

use serde::{Serialize, de::DeserializeOwned};

/// A piece of work that carries all it needs, and takes some tens of milliseconds.
pub trait Slice: Serialize + DeserializeOwned + Send + 'static {
    /// Tells a worker which kind of slice it was sent.
    const KIND: &'static str;
    type Done: Serialize + DeserializeOwned + Send + 'static;

    fn run(self) -> Self::Done;
}

/// A job is finished when it has no slice to give and none is out. Dropping it cancels it.
pub trait Job {
    type Slice: Slice;

    /// `None` while the rest waits on slices that are out.
    fn next_slice(&mut self) -> Option<Self::Slice>;
    fn absorb(&mut self, done: <Self::Slice as Slice>::Done);
    /// From 0 to 1.
    fn progress(&self) -> f64;

    /// Before the first slice, says how many will run at once. The result must not depend on it.
    fn share_among(&mut self, _threads: usize) {}

    /// Roughly what a slice weighs, where that is megabytes.
    fn slice_bytes(&self) -> usize {
        0
    }
}

/// Runs a job to its end on this thread.
pub fn finish<J: Job>(mut job: J) -> J {
    while let Some(slice) = job.next_slice() {
        job.absorb(slice.run());
    }
    job
}

/// For `#[serde(with)]`: sends a long vector of numbers as one block of bytes, not number by number.
pub mod as_bytes {
    use bytemuck::Pod;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<T: Pod, S: Serializer>(values: &[T], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(bytemuck::cast_slice(values))
    }

    pub fn deserialize<'de, T: Pod, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
        <&[u8]>::deserialize(deserializer).map(bytemuck::pod_collect_to_vec)
    }
}

/// The same for a matrix that is shared.
pub mod matrix_as_bytes {
    use crate::math::Matrix;
    use serde::{Deserialize, Deserializer, Serialize, Serializer};
    use std::sync::Arc;

    #[derive(Serialize)]
    struct Sent<'a>(usize, #[serde(with = "super::as_bytes")] &'a [f64]);

    #[derive(Deserialize)]
    struct Received(usize, #[serde(with = "super::as_bytes")] Vec<f64>);

    pub fn serialize<S: Serializer>(matrix: &Matrix, serializer: S) -> Result<S::Ok, S::Error> {
        Sent(matrix.nrows(), matrix.as_slice()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Arc<Matrix>, D::Error> {
        let Received(rows, values) = Received::deserialize(deserializer)?;
        Ok(Arc::new(Matrix::from_vec(rows, values.len() / rows, values)))
    }
}
