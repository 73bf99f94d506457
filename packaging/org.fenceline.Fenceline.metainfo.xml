<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fenceline.Fenceline</id>
  <name>Fenceline</name>
  <summary>Learn the constraints that enclose a table of points</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-only</project_license>
  <description>
    <p>
      Open a table and watch a small network find the edges of its rows. Correct the constraints with what you know,
      optimise over them, and take the exact, readable result to MiniZinc, an LP solver, Python or a spreadsheet.
    </p>
    <p>Six short lessons teach the method, with every term of its loss drawn on the plot.</p>
  </description>
  <launchable type="desktop-id">org.fenceline.Fenceline.desktop</launchable>
  <provides>
    <binary>fenceline</binary>
    <binary>fenceline-cli</binary>
    <mediatype>application/x-fenceline-project</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.3.0" date="2027-01-04"/>
    <release version="0.2.0" date="2027-01-01"/>
  </releases>
</component>
