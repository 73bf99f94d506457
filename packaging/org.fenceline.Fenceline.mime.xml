<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-fenceline-project">
    <comment>Fenceline project</comment>
    <icon name="org.fenceline.Fenceline"/>
    <glob pattern="*.fenceline"/>
    <magic>
      <match type="string" offset="0" value="Fenceline project\n"/>
    </magic>
  </mime-type>
</mime-info>
