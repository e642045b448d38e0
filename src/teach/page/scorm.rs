//! A page as a SCORM 1.2 package. `playground/src/work/platform.ts` is what talks to the platform.

use super::code::escape;
use crate::teach::archive;
use crate::value::digest::fingerprint;

pub const PRACTICE: &str = "Le score que reçoit la plateforme est calculé par le navigateur de \
                            l'élève : il sert à s'entraîner. Pour noter, corrigez les \
                            fichiers rendus.";
pub const NO_SCORE: &str =
    "Un paquet SCORM rapporte un score : il se fait d'un exercice, d'un chapitre ou d'un cours.";

const PAGE: &str = "index.html";

/// The bytes of the archive.
pub fn package(title: &str, html: &str) -> Vec<u8> {
    // The standard allows a title of 200 characters.
    let (id, title) = (fingerprint([title]), escape(&String::from_iter(title.chars().take(200))));
    let manifest = format!(
        r#"<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="algo-{id}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
    xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="cours">
    <organization identifier="cours">
      <title>{title}</title>
      <item identifier="activite" identifierref="page">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="{PAGE}">
      <file href="{PAGE}"/>
    </resource>
  </resources>
</manifest>
"#
    );
    archive::pack([("imsmanifest.xml", manifest.as_bytes()), (PAGE, html.as_bytes())])
}

/// The page of a package, unless the archive holds anything more.
pub fn page_in(package: &[u8]) -> Option<String> {
    let [_, (name, page)] = <[_; 2]>::try_from(archive::extract(package).ok()?).ok()?;
    String::from_utf8(page).ok().filter(|_| name == PAGE)
}
