# Builds the report's page into the program. Included, it adds the step that runs it as a script.
set(page ${CMAKE_CURRENT_LIST_DIR}/../coordinator/report/page)
set(scripts dom.js charts.js board.js replay.js sections.js main.js)
list(TRANSFORM scripts PREPEND ${page}/)

if(NOT CMAKE_SCRIPT_MODE_FILE)
  find_file(DOOQ_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
            DOC "chart.min.js of Chart.js 3, which every report includes")
  set(output ${PROJECT_BINARY_DIR}/page_template.cc)
  add_custom_command(
    OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Doutput=${output} -Dchart_js=${DOOQ_CHART_JS}
            -P ${CMAKE_CURRENT_LIST_FILE}
    DEPENDS ${CMAKE_CURRENT_LIST_FILE} ${page}/index.html ${page}/style.css ${scripts}
            ${DOOQ_CHART_JS}
    VERBATIM)
  target_sources(dooq_coordinator PRIVATE ${output})
  return()
endif()

file(READ ${page}/index.html html)
file(READ ${page}/style.css STYLE)
file(READ ${chart_js} CHART_JS)
foreach(script IN LISTS scripts)
  file(READ ${script} text)
  string(APPEND SCRIPT "${text}")
endforeach()
string(CONFIGURE "${html}" html @ONLY)
file(WRITE ${output}
     "namespace dooq {\nextern const char* const kPageTemplate = R\"page(${html})page\";\n}\n")
