//! Types from a pinned CRD. `crds/` is what this command made:
//!
//! ```sh
//! cargo crds add greenhouse operator/install.yaml
//! ```

use crds::prelude::*;

crds::crd_types!("crds/greenhouse");

fn main() -> crds::serde_json::Result<()> {
    let spec = GreenhouseSpec::new("tomato").with_celsius(24).with_watering(GreenhouseSpecWatering::Drip);
    let greenhouse = Greenhouse::new("south", spec).in_namespace("farm");
    println!("{}", crds::serde_json::to_string_pretty(&greenhouse)?);
    Ok(())
}
