<?xml version="1.0" encoding="utf-8"?>
<problem short-name="twice" revision="1">
  <names><name language="english" value="Twice"/></names>
  <judging input-file="twice.in" output-file="twice.out">
    <testset name="tests">
      <time-limit>1000</time-limit>
      <memory-limit>134217728</memory-limit>
      <test-count>5</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern>
      <answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test method="manual" sample="true" group="0" points="0"/>
        <test method="generated" cmd="power 1" group="1" points="10"/>
        <test method="generated" cmd="power 2" group="1" points="20"/>
        <test method="generated" cmd="pair" from-file="4" group="2" points="0"/>
        <test method="generated" cmd="pair" from-file="5" group="2" points="70"/>
      </tests>
      <groups>
        <group name="0" points-policy="each-test"/>
        <group name="1" points-policy="each-test"/>
        <group name="2" points="70" points-policy="complete-group">
          <dependencies><dependency group="1"/></dependencies>
        </group>
      </groups>
    </testset>
  </judging>
  <files>
    <executables>
      <executable><source path="files/power.py" type="python.3"/></executable>
      <executable><source path="files/pair.py" type="python.3"/></executable>
    </executables>
  </files>
  <assets>
    <checker name="std::ncmp.cpp" type="testlib"/>
    <validators>
      <validator><source path="files/validate.py" type="python.3"/></validator>
    </validators>
    <solutions>
      <solution tag="main"><source path="solutions/right.py" type="python.3"/></solution>
      <solution tag="wrong-answer"><source path="solutions/not_ten.py" type="python.3"/></solution>
      <solution tag="rejected"><source path="solutions/small.py" type="python.3"/></solution>
      <solution tag="do-not-run"><source path="solutions/draft.py" type="python.3"/></solution>
    </solutions>
  </assets>
</problem>
